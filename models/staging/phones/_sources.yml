sources:
  - name: phones
    description: The lines of study phones' files, checked but neither fixed nor deduplicated.
    database: "{{ target.database ~ '_raw' if target.type == 'trino' else 'internal' }}"
    schema: raw
    config:
      loaded_at_query: "{{ copresence.last_arrival('phones') }}"
      freshness:
        error_after: {period: hour, count: "{{ var('stale_after_hours').get('phones', 1000000) | as_number }}"}
    tables:
      - name: phone_uploads
        description: One row per file. Audio is stored nowhere else.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: participant_id, data_type: varchar, description: The participant that the path names.}
          - {name: stream, data_type: varchar, description: "The stream, by its name in downloads."}
          - {name: survey_id, data_type: varchar, description: The survey that the path names.}
          - {name: named_at, data_type: timestamp, description: "The time in the file's name, in UTC."}
          - {name: header, data_type: varchar, description: "Trimmed column names, without the time."}
          - {name: extension, data_type: varchar, description: The end of the file's name.}
          - {name: size_bytes, data_type: bigint, description: Size after decompression.}
          - {name: digest, data_type: varchar, description: Hash of the content.}
      - name: phone_lines
        description: One row per line that needs no fix. Most rows are here, so the participant is only in phone_uploads.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: logged_at, data_type: timestamp, description: "The line's own time, in UTC."}
          - {name: other_header, data_type: varchar, description: "The header that the line fits, if not its file's."}
          - {name: text, data_type: varchar, description: The line after its time.}
      - name: phone_app_log
        description: One row per record of an uploaded app log, which is line 1 or a line with a time.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: line_number, data_type: integer, description: "Physical line, from 1."}
          - {name: participant_id, data_type: varchar, description: The participant that the path names.}
          - {name: logged_at, data_type: timestamp, description: "The line's time, or for line 1 the file name's."}
          - {name: text, data_type: varchar, description: The whole line; null for line 1.}
          - {name: following_lines, data_type: "varchar[]", description: The lines without a time that follow it.}
      - name: phone_calls
        description: One row per line of an uploaded call log.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: participant_id, data_type: varchar, description: The participant that the path names.}
          - {name: header, data_type: varchar, description: "Trimmed column names, without the time."}
          - {name: logged_at, data_type: timestamp, description: "The line's own time, in UTC."}
          - {name: text, data_type: varchar, description: The whole line.}
      - name: phone_identifiers
        description: One row per line of an uploaded identifiers file.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: participant_id, data_type: varchar, description: The participant that the path names.}
          - {name: named_at, data_type: timestamp, description: "The time in the file's name, in UTC."}
          - {name: header, data_type: varchar, description: "Trimmed column names, without the time."}
          - {name: text, data_type: varchar, description: The whole line.}
      - name: phone_survey_answers
        description: One row per line of a file of survey answers.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: line_number, data_type: integer, description: "Physical line, from 1."}
          - {name: participant_id, data_type: varchar, description: The participant that the path names.}
          - {name: survey_id, data_type: varchar, description: The survey that the path names.}
          - {name: named_at, data_type: timestamp, description: "The time in the file's name, in UTC."}
          - {name: header, data_type: varchar, description: "Trimmed column names, without the time."}
          - {name: text, data_type: varchar, description: The whole line.}
      - name: phone_survey_timings
        description: One row per line of uploaded survey timings.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: participant_id, data_type: varchar, description: The participant that the path names.}
          - {name: survey_id, data_type: varchar, description: The survey that the path names.}
          - {name: header, data_type: varchar, description: "Trimmed column names, without the time."}
          - {name: logged_at, data_type: timestamp, description: "The line's own time, in UTC."}
          - {name: text, data_type: varchar, description: The line after its time.}
      - name: phone_wifi
        description: One row per line of an uploaded Wi-Fi scan.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: participant_id, data_type: varchar, description: The participant that the path names.}
          - {name: named_at, data_type: timestamp, description: "The time in the file's name, in UTC."}
          - {name: header, data_type: varchar, description: "Trimmed column names, without the time."}
          - {name: text, data_type: varchar, description: The whole line.}
