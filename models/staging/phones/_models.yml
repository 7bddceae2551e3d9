models:
  - name: stg_phones__uploads
    description: One row per file of a study phone, with what its path says.
  - name: stg_phones__lines
    description: One row per line that needs no fix, repeats included.
  - name: stg_phones__app_log
    description: One row per event in an uploaded app log, each with a time.
  - name: stg_phones__calls
    description: One row per line of an uploaded call log, with its time taken out of the text.
  - name: stg_phones__identifiers
    description: One row per line of an uploaded identifiers file, with the time of its name.
  - name: stg_phones__survey_timings
    description: One row per line of uploaded survey timings, with the survey's id put in.
  - name: stg_phones__wifi
    description: One row per line of an uploaded Wi-Fi scan, with the time of its name.
  - name: stg_phones__survey_answers
    description: One row per line of a file of survey answers.
