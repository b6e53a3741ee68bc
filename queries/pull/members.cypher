// The node ids of the population, as a bitmap.
MATCH (n:Population)
WITH id(n) / 63 AS word, sum(toInteger(2 ^ (id(n) % 63))) AS bits
RETURN collect(word) AS words, collect(bits) AS bits
