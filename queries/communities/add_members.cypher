// Puts users in communities. Each entry has the node ids of a community and of its users.
// :param {communities: [[7, [0, 1, 2]]]}
UNWIND $communities AS entry
MATCH (community) WHERE id(community) = entry[0]
MATCH (user) WHERE id(user) IN entry[1]
CREATE (user)-[:MEMBER_OF]->(community)
