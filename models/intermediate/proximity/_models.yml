models:
  - name: int_proximity__listed_devices
    description: One row per device that a registry or a seed lists. Bystanders' devices get no lasting history.
  - name: int_proximity__node_devices
    description: One row per node that device_1 lists with exactly one device. It fills empty senders.
  - name: int_proximity__bluetooth_sightings
    description: One row per line of sightings in inbox/bluetooth, with its year, zone and sender settled.
  - name: int_proximity__sightings
    description: >
      One row per logged sighting of any origin, repeats included, with whether it is kept. `logged_date`
      is a stored date within a day of `local_date`, by which blocks are skipped. A null signal is not cut.
  - name: int_proximity__sighting_days
    description: One row per local date and thing that its sightings depend on. It tells which days to recompute.
  - name: int_proximity__scan_readings
    description: >
      One row per access point in a Wi-Fi scan of any origin, repeats included. `logged_at` is a stored
      time within a day of `scanned_at`, by which blocks are skipped.
  - name: int_proximity__scan_days
    description: >
      One row per local date and part of a file that may hold its scans. It tells which days to recompute,
      and lists exactly the dates that have scans.
  - name: int_proximity__id_blocks
    description: >
      One row per file and range of trace ids in it, under one date for each block of ids. It tells which
      blocks to check again.
  - name: int_proximity__reading_faults
    description: One row per date of a block of trace ids, file of readings and fault.
  - name: int_proximity__labels
    description: >
      One row per device and list that names it. Once any row is of a registry, a device that no list
      names is no node.
  - name: int_proximity__device_days
    description: One row per local date and device that has a meeting on it.
  - name: int_proximity__label_days
    description: One row per local date and device, with its label. It tells which days a new label restates.
  - name: int_proximity__meetings
    description: One row per meeting within a local date, before it is given a location.
  - name: int_proximity__graph_edges
    description: One row per pair, with the IMEIs that put the graph's input in an order that no label affects.
  - name: int_proximity__node_measures
    description: >
      One row per node that has a pair, with its measures from `copresence.graph`. They are kept as they
      are while the pairs and that code stay the same.
