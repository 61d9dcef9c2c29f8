UNWIND $memos AS row
MERGE (memo:Memo {scope: $scope, name: row[0]})
SET memo.value = row[1]
