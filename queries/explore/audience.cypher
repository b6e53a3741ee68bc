// The members who follow the most pages under a category.
// :param {category: 'Basketball', limit: 25}
MATCH (top:Category {title: $category}) WHERE top.depth >= 0
MATCH path = (top)<-[:IN_CATEGORY|SUBCATEGORY_OF*1..]-(page:Page)
WHERE all(step IN relationships(path) WHERE startNode(step):Twixonomy)
WITH DISTINCT page
MATCH (page)<-[:REFERS_TO]-()<-[:FOLLOWS]-(member:Population)
WITH member, count(DISTINCT page) AS pages
RETURN member.id AS id, member.screen_name AS screen_name, pages
ORDER BY pages DESC, id LIMIT toInteger($limit)
