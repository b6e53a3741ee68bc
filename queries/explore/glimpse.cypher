// A few relationships of each kind, whichever come first. It works before a build.
UNWIND COLLECT { MATCH path = ()-[:FOLLOWS]->() RETURN path LIMIT 15 }
     + COLLECT { MATCH path = ()-[:REFERS_TO]->() RETURN path LIMIT 5 }
     + COLLECT { MATCH path = ()-[:IN_CATEGORY]->() RETURN path LIMIT 10 }
     + COLLECT { MATCH path = ()-[:SUBCATEGORY_OF]->() RETURN path LIMIT 10 } AS path
RETURN path
