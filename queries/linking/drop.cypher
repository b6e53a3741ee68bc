// Deletes every link that the user did not give.
MATCH (:User)-[r:REFERS_TO]->() WHERE r.method <> 'given'
CALL (r) { DELETE r } IN TRANSACTIONS OF 50000 ROWS
