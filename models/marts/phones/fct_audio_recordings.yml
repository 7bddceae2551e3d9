models:
  - name: fct_audio_recordings
    description: >
      One row per recorded answer to an audio survey. The sound stays in its file.
    data_tests:
      - unique_key:
          name: fct_audio_recordings_key
          arguments: {columns: [file_key]}
    columns:
      - name: timestamp
        data_type: bigint
        description: "The time in the file's name, in epoch milliseconds."
        constraints: [{type: not_null}]
      - name: utc_time
        data_type: timestamp
        description: '{{ doc("phone_utc_time") }}'
        constraints: [{type: not_null}]
      - name: participant_id
        data_type: varchar
        description: '{{ doc("phone_participant_id") }}'
        constraints: [{type: not_null}]
      - name: survey_id
        data_type: varchar
        description: "The survey, or `unknown_survey_id`."
        constraints: [{type: not_null}]
      - name: extension
        data_type: varchar
        description: mp4 or wav.
        constraints: [{type: not_null}]
      - name: size_bytes
        data_type: bigint
        description: "Size of the recording, in bytes."
        constraints: [{type: not_null}]
      - name: digest
        data_type: varchar
        description: XXH3-128 hash of the recording.
        constraints: [{type: not_null}]
      - name: file_key
        data_type: varchar
        description: "The file, in `audit.fct_files`, which has its path."
        constraints: [{type: not_null}]
