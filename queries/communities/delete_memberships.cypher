// Empties the communities of one method.
// :param {method: 'infomap'}
MATCH (:Community {method: $method})<-[membership:MEMBER_OF]-()
CALL (membership) { DELETE membership } IN TRANSACTIONS OF 50000 ROWS
