// The items that point to each key (a suite, benchmark or category) and pass the filter. A null filter passes all.
UNWIND $keys AS key
MATCH (:Entity {key: key})<-[:$($type)]-(s)
WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true)
  AND ($suite IS NULL OR $suite IN s.suiteIds OR s.benchmarkId IN $suiteBenchmarks)
  AND ($languages IS NULL OR s.language IN $languages)
  AND ($variants IS NULL OR s.variant IN $variants)
  AND ($inPaperSample IS NULL OR coalesce(s.inPaperSample, false) = $inPaperSample)
WITH key, s.id AS id ORDER BY id
RETURN key, collect(id) AS value
