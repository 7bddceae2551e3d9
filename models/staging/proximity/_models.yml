models:
  - name: stg_proximity__sighting_packs
    description: One row per file, receiver, sender and logged date, with a list of its sightings.
  - name: stg_proximity__event_packs
    description: >
      One row per export of event_3, receiver, sender and date, with a list of its sightings. The date
      is null without `bluetooth_year`, and for 29 February in a year that has none.
  - name: stg_proximity__registry
    description: One row per line of deviceID or device_1.
  - name: stg_proximity__traces
    description: One row per line of trace, which is one Wi-Fi scan.
  - name: stg_proximity__readings
    description: One row per line of event, which is one access point in one scan.
  - name: stg_proximity__trace_id_ranges
    description: One row per file and range of trace ids in it, with the dates of those that are traces.
  - name: stg_proximity__site_secret
    description: One row with the key of the site's device labels. No mart may select it.
