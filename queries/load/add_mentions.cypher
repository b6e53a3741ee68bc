// Adds each source's count to a pair of users, once: the edge remembers the sources it has counted.
// :param {rows: [[0, 1, [3], ['9f86d081884c']]]}
UNWIND $rows AS row
MATCH (a) WHERE id(a) = row[0]
MATCH (b) WHERE id(b) = row[1]
MERGE (a)-[m:MENTIONS]->(b) ON CREATE SET m.count = 0, m.sources = []
WITH m, row, [i IN range(0, size(row[3]) - 1) WHERE NOT row[3][i] IN m.sources] AS fresh
SET m.count = reduce(total = m.count, i IN fresh | total + row[2][i]),
    m.sources = m.sources + [i IN fresh | row[3][i]]
RETURN sum(size(fresh)) AS added
