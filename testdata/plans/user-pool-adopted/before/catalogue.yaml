domain: corp.example.com
groups: [admins, finance, support]
apps:
  - {name: wiki, stages: [test, live]}
  - {name: payroll, stages: [live]}
