// The node ids of all users, as a bitmap.
MATCH (n:User)
WITH id(n) / 63 AS word, sum(toInteger(2 ^ (id(n) % 63))) AS bits
RETURN collect(word) AS words, collect(bits) AS bits
