name: copresence
version: 0.3.0
profile: copresence
require-dbt-version: [">=1.11.0", "<1.12.0"]

test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true
  require_certificate_validation: true

on-run-start:
  - "{{ copresence.prepare_site() }}"

# Only marts and snapshots go to warehouse.duckdb, so that publishing is a copy of that file.
models:
  copresence:
    staging:
      +database: internal
      +schema: staging
      +materialized: view
    intermediate:
      +database: internal
      +schema: intermediate
      +materialized: table
      +incremental_strategy: changed_periods
    marts:
      +materialized: table
      +incremental_strategy: changed_periods
      +on_schema_change: fail
      +access: public
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}
      audit:
        +schema: audit
      phones:
        +schema: phones
        streams:
          +materialized: incremental
          +meta: {period_grain: hour, period_column: utc_time}
      proximity:
        +schema: proximity
      usage:
        +schema: usage
      wifi:
        +schema: wifi

seeds:
  copresence:
    +full_refresh: true

snapshots:
  copresence:
    +persist_docs: {relation: true, columns: true}

data_tests:
  copresence:
    +database: internal

vars:
  # The site's name in indicators and exports.
  site_name: example-campus
  # An IANA zone, such as Asia/Singapore. It decides local dates and reads times that have no zone.
  site_timezone: UTC
  # The encoding of delimited Wi-Fi and Bluetooth files.
  text_encoding: utf-8

  # --- Operations (docs/operations.md) ---
  # Where files arrive besides inbox/: a URL with a folder per feed, or {phones: s3://bucket/prefix}.
  inbox_url: {}
  # A feed that has had files is stale after this long without a new one. Unlisted feeds never are.
  stale_after_hours: {wifi: 24, bluetooth: 24, wifi_scans: 24, phones: 24, web: 24, nmon: 24}

  # --- Trino (docs/trino.md) ---
  # Where raw data lands for the cluster: a folder that all its nodes see, or s3://bucket/prefix.
  trino_storage: ""

  # --- Wi-Fi (docs/wifi.md) ---
  # Layouts of Wi-Fi files other than the ten-column pull format (docs/layouts.md).
  wifi_layouts: {}
  # A longer session is fixed equipment or a stale end, and counts in no stay. At most 24.
  overlong_session_hours: 24
  # How often the controller is pulled. A longer time without a pull is a gap in the log.
  pull_interval_minutes: 5
  # An account with more devices than this on one date is shared, and each device is a person.
  max_devices_per_person: 5
  # Sessions at one access point that are less than this apart are one stay.
  stay_gap_minutes: 10
  # Two stays that overlap for more than this are a contact.
  contact_minutes: 10
  # Stays in one building that are less than this apart are one visit.
  visit_gap_minutes: 10
  # Arriving within this long of leaving another building counts as a flow between them.
  max_transit_minutes: 60

  # --- Proximity (docs/proximity.md) ---
  # The year of event_3 files, which give only month and day.
  bluetooth_year: null
  # Layouts of Bluetooth sightings other than the built-in ones (docs/layouts.md).
  bluetooth_layouts: {}
  # A sighting with a weaker signal counts in no meeting.
  min_rssi_dbm: -60
  # A longer time between two sightings of a pair ends their meeting.
  meeting_gap_seconds: 300
  # Whether an access point counts as shared only if both devices read the same signal from it.
  location_needs_equal_signal: false
  # The location of meetings on a date with no Wi-Fi scans: unknown, public, class or path.
  default_location: unknown
  # Class hours, by the local clock. They run from Monday to Friday, except on public holidays.
  classes_start_hour: 8
  classes_end_hour: 18

  # --- Phones (docs/phones.md) ---
  # Streams beyond those that Beiwe's apps record today.
  phone_streams: {}
  # A phone is quiet when its last row is this much older than the study's latest.
  quiet_phone_hours: 24

  # --- Usage (docs/usage.md) ---
  # The host of requests in logs that name none, such as nginx's combined format.
  default_web_host: localhost
  # The zone of Caddy's `wall` times. It is UTC unless the Caddyfile sets time_local.
  caddy_timezone: UTC
  # The zone of the machine that nmon records. Empty means site_timezone.
  nmon_timezone: ""
  # Your own indicator models, each with the feed that it reads: {my_model: wifi}.
  indicator_models: {}
