// Deletes the emptied communities of one method, but for those with the node ids `kept`.
// :param {method: 'infomap', kept: []}
MATCH (community:Community {method: $method}) WHERE NOT id(community) IN $kept
CALL (community) { DETACH DELETE community } IN TRANSACTIONS OF 50000 ROWS
