// How much the study holds. Neo4j keeps each of these counts, so nothing is scanned.
RETURN COUNT { (:User) } AS users,
       COUNT { (:Population) } AS population,
       COUNT { (:User)-[:FOLLOWS]->() } AS follows,
       COUNT { (:User)-[:MENTIONS]->() } AS mentions,
       COUNT { (:Page) } AS pages,
       COUNT { (:Category) } AS categories,
       COUNT { (:User)-[:REFERS_TO]->() } AS links,
       COUNT { (:Page)-[:IN_CATEGORY]->() } AS memberships,
       COUNT { (:Category)-[:SUBCATEGORY_OF]->() } AS subcategory_edges,
       COUNT { (:Category)-[:CUT_SUBCATEGORY_OF]->() } AS cut_edges
