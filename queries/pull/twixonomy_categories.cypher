// The node ids of the categories in the population's Twixonomy, as a bitmap.
MATCH (n:Twixonomy:Category)
WITH id(n) / 63 AS word, sum(toInteger(2 ^ (id(n) % 63))) AS bits
RETURN collect(word) AS words, collect(bits) AS bits
