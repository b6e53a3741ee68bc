// Writes a linker's links, given as lists in step.
// :param {method: 'auto', account: [0], page: [1], confidence: [0.9], reason: ['For: ...']}
UNWIND range(0, size($account) - 1) AS row
MATCH (u) WHERE id(u) = $account[row]
MATCH (p) WHERE id(p) = $page[row] AND NOT coalesce(p.disambiguation, false)
CREATE (u)-[:REFERS_TO {method: $method, confidence: $confidence[row], reason: $reason[row]}]->(p)
