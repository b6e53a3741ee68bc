// Empties the communities of one method, but for those with the node ids `kept`.
// :param {method: 'infomap', kept: []}
MATCH (community:Community {method: $method}) WHERE NOT id(community) IN $kept
MATCH (community)<-[membership:MEMBER_OF]-()
CALL (membership) { DELETE membership } IN TRANSACTIONS OF 50000 ROWS
