// An edge's pin, cut or not, and whether edges pinned as keep lead from its parent back to its child.
// :param {child: 'Jazz', parent: 'Music'}
MATCH (c:Category {title: $child})-[r:SUBCATEGORY_OF|CUT_SUBCATEGORY_OF]->(parent:Category {title: $parent})
RETURN r.pin AS pin, EXISTS { (parent)-[:SUBCATEGORY_OF*0.. {pin: 'keep'}]->(c) } AS closes_pinned_cycle
