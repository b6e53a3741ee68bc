// The user's own table of communities, in parts.
MATCH (part:GivenCommunities)
RETURN part.users AS user, part.communities AS community
