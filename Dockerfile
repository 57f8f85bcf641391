FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X kickabout/app/cli.version=$VERSION" -o /out/kickabout . \
    && mkdir /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/kickabout /kickabout
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV HOME=/data DATABASE_URL=/data/kickabout.db OPS_ADDR=:9090
HEALTHCHECK --interval=30s --timeout=5s --start-period=2m CMD ["/kickabout", "health"]
ENTRYPOINT ["/kickabout"]
CMD ["serve"]
