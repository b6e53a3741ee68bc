// Whether a user is a member of the population.
// :param {id: '783214'}
RETURN EXISTS { (:User:Population {id: $id}) } AS member
