models:
  - name: fct_nodes
    description: >
      One row per node that has a pair, with its place in the graph of the whole study.
    data_tests:
      - unique_key:
          name: fct_nodes_key
          arguments: {columns: [node_id]}
    columns:
      - name: node_id
        data_type: varchar
        description: The node's label.
        constraints: [{type: not_null}]
      - name: meeting_count
        data_type: bigint
        description: "Meetings, added up over its pairs."
        constraints: [{type: not_null}]
      - name: sighting_count
        data_type: bigint
        description: "Sightings, added up over its pairs."
        constraints: [{type: not_null}]
      - name: duration_seconds
        data_type: double
        description: "Seconds, added up over its pairs, so time in a group counts once for each member."
        constraints: [{type: not_null}]
      - name: degree
        data_type: integer
        description: Nodes that it met.
        constraints: [{type: not_null}]
      - name: strength
        data_type: double
        description: Sum of its pairs' weights.
        constraints: [{type: not_null}]
      - name: degree_centrality
        data_type: double
        description: "Share of the other nodes that it met, from 0 to 1."
        constraints: [{type: not_null}]
      - name: pagerank
        data_type: double
        description: PageRank by weight. It adds up to 1 over all nodes.
        constraints: [{type: not_null}]
      - name: betweenness
        data_type: double
        description: "Share of shortest paths, counted in steps, that pass through it, from 0 to 1."
        constraints: [{type: not_null}]
      - name: is_betweenness_sampled
        data_type: boolean
        description: "True if betweenness is estimated from a seeded sample of sources, as in a large graph."
        constraints: [{type: not_null}]
      - name: component
        data_type: integer
        description: "Its connected part of the graph, numbered from 1, the largest first."
        constraints: [{type: not_null}]
      - name: community
        data_type: integer
        description: "Its Louvain community, numbered from 1, the largest first. Numbers can change as data arrives."
        constraints: [{type: not_null}]
      - name: attributes
        data_type: varchar
        description: "Its further columns in participants.csv, as a JSON object."
        constraints: [{type: not_null}]
