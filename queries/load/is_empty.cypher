// Whether the database holds nothing but, at most, the Study node.
RETURN COUNT { () } = COUNT { (:Study) } AS empty
