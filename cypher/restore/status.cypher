// `era` changes with each restore, and `step` is set while one is replacing the history.
MATCH (head:Head {name: 'main'})
RETURN head.era AS era, head.restoreStep AS step, EXISTS { (:Restoring) } AS staged
