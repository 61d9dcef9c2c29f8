MATCH (memo:Memo {scope: $scope})
RETURN collect([memo.name, memo.value]) AS memos
