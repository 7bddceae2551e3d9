models:
  - name: fct_survey_answers
    description: >
      One row per line of a submitted survey. Files with the same participant, survey, second
      and lines are one submission, so an upload and its download count once.
    data_tests:
      - unique_key:
          name: fct_survey_answers_key
          arguments: {columns: [participant_id, survey_id, timestamp, submission_number, answer_number]}
    columns:
      - name: timestamp
        data_type: bigint
        description: "The time in the file's name, in epoch milliseconds. Downloads give whole seconds."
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
      - name: submission_number
        data_type: integer
        description: "From 1, to tell apart different submissions in the same second."
        constraints: [{type: not_null}]
      - name: answer_number
        data_type: integer
        description: "Position in the submission, from 1."
        constraints: [{type: not_null}]
      - name: question_id
        data_type: varchar
        description: The question.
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
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]
