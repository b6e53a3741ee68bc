# Neo4j with Browser, and the twixonomy command beside it. See docs/database.md.
services:
  neo4j:
    image: neo4j:2026.08.1
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more characters}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_server_memory_heap_max__size: ${HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${PAGE_CACHE:-2g}
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: ["CMD-SHELL", "wget --quiet --output-document=/dev/null http://localhost:7474"]
      interval: 5s
      timeout: 5s
      retries: 60

  twixonomy:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    profiles: [command]
    user: ${RUN_AS:-1000:1000}
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more characters}
    volumes:
      - ${DATA:-..}:/data
      - state:/state
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  graph:
  state:
