// Deletes the user's own table of communities, before another takes its place.
MATCH (part:GivenCommunities)
CALL (part) { DELETE part } IN TRANSACTIONS OF 10 ROWS
