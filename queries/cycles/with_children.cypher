// The categories that have a subcategory, cut or not: what the first round of peeling leaves.
MATCH (c:Category)
WHERE EXISTS { (c)<-[:SUBCATEGORY_OF|CUT_SUBCATEGORY_OF]-() }
RETURN collect(id(c)) AS nodes
