version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, unconvert, usestdlibvars]
  settings:
    depguard:
      rules:
        game-knows-no-front-end:
          files: ["**/game/**", "!$test"]
          deny:
            - pkg: kickabout/api
            - pkg: kickabout/bot
            - pkg: kickabout/render
            - pkg: kickabout/store
            - pkg: database/sql
            - pkg: image
        one-door-to-discord:
          files: ["$all", "!**/bot/**"]
          deny:
            - pkg: github.com/bwmarrin/discordgo
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
