models:
  - name: fct_survey_timings
    description: >
      One row per event while a survey was open.
    data_tests:
      - unique_key:
          name: fct_survey_timings_key
          arguments: {columns: [participant_id, timestamp, uploaded_text]}
    columns:
      - name: timestamp
        data_type: bigint
        description: '{{ doc("phone_timestamp") }}'
        constraints: [{type: not_null}]
      - name: utc_time
        data_type: timestamp
        description: '{{ doc("phone_utc_time") }}'
        constraints: [{type: not_null}]
      - name: participant_id
        data_type: varchar
        description: '{{ doc("phone_participant_id") }}'
        constraints: [{type: not_null}]
      - name: question_id
        data_type: varchar
        description: "The question, or Android's note that the survey was shown or submitted."
      - name: survey_id
        data_type: varchar
        description: The survey.
      - name: question_type
        data_type: varchar
        description: "The kind of question, as the app names it."
      - name: question_text
        data_type: varchar
        description: The question. The apps write commas as semicolons.
      - name: question_answer_options
        data_type: varchar
        description: The choices or range offered.
      - name: answer
        data_type: varchar
        description: "The answer, as the app wrote it."
      - name: event
        data_type: varchar
        description: "present, changed, unpresent, submitted or expired. Null on Android."
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]
