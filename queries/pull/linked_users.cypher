// The node ids of the accounts that have a page, as a bitmap.
MATCH (n)-[:REFERS_TO]->()
WITH DISTINCT n
WITH id(n) / 63 AS word, sum(toInteger(2 ^ (id(n) % 63))) AS bits
RETURN collect(word) AS words, collect(bits) AS bits
