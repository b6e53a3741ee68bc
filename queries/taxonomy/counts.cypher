// Counts that describe the population's Twixonomy and the hierarchy that it is part of.
OPTIONAL MATCH (n:Twixonomy)
WITH max(n.depth) AS max_depth, max(n.level) AS max_level,
     count(CASE n.depth WHEN 1 THEN 1 END) AS top_categories
WITH *, COUNT { ()-[:CUT_SUBCATEGORY_OF]->() } AS cut_edges
RETURN max_depth, max_level, top_categories, cut_edges,
       COUNT { (:Population) } AS members,
       COUNT { MATCH (u:User) WHERE EXISTS { (u)<-[:FOLLOWS]-(:Population) } } AS followed_accounts,
       COUNT {
         MATCH (u)-[:REFERS_TO]->() WHERE EXISTS { (u)<-[:FOLLOWS]-(:Population) }
       } AS topical_users,
       COUNT { (:Category) } AS categories_loaded,
       COUNT { ()-[:SUBCATEGORY_OF]->() } + cut_edges AS subcategory_edges_loaded
