// How many links each method made.
MATCH ()-[r:REFERS_TO]->()
RETURN r.method AS method, count(*) AS links
ORDER BY links DESC, method
