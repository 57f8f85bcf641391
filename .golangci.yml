version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, lll, unconvert, usestdlibvars]
  settings:
    lll:
      line-length: 140
      tab-width: 4
    # Each layer may import only what is listed: the layers below it. docs/architecture.md has the order.
    depguard:
      rules:
        bot:
          files: ["${base-path}/bot/**", "!$test"]
          list-mode: lax
          allow: [kickabout/bot, kickabout/service, kickabout/render, kickabout/text, kickabout/game, kickabout/kit]
          deny: &project-and-sql [{pkg: kickabout}, {pkg: database/sql}]
        web:
          files: ["${base-path}/web/**", "!$test"]
          list-mode: lax
          allow: [kickabout/web, kickabout/service, kickabout/render, kickabout/text, kickabout/game, kickabout/kit]
          deny: *project-and-sql
        api:
          files: ["${base-path}/api/**", "!$test"]
          list-mode: lax
          allow: [kickabout/service, kickabout/render, kickabout/text, kickabout/game, kickabout/kit]
          deny: *project-and-sql
        service:
          files: ["${base-path}/service/**", "!$test"]
          list-mode: lax
          allow: [kickabout/service, kickabout/store, kickabout/game, kickabout/kit]
          deny: *project-and-sql
        pictures-and-texts:
          files: ["${base-path}/render/**", "${base-path}/text/**", "!$test"]
          list-mode: lax
          allow: [kickabout/render, kickabout/text, kickabout/game]
          deny: *project-and-sql
        store:
          files: ["${base-path}/store/**", "!$test"]
          list-mode: lax
          allow: [kickabout/game, kickabout/kit]
          deny: [{pkg: kickabout}]
        game:
          files: ["${base-path}/game/**", "!$test"]
          list-mode: lax
          allow: [kickabout/game, kickabout/kit]
          deny: [{pkg: kickabout}, {pkg: database/sql}, {pkg: image}, {pkg: net}]
        leaves:
          files: ["${base-path}/config/**", "${base-path}/kit/**", "!$test"]
          deny: *project-and-sql
        one-door-to-discord:
          files: ["$all", "!${base-path}/bot/**"]
          deny: [{pkg: github.com/bwmarrin/discordgo}]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
