# The settings of the service in compose.yaml. docs/configuration.md has the others.
database:
  url: jdbc:postgresql://postgres/millrace
  user: millrace
  password: ${DATABASE_PASSWORD}
