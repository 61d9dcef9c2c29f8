RETURN COUNT { (:Restoring) } AS nodes, COUNT { (:Restoring)-->() } AS links
