# To build every archive, package and wheel into dist/ without publishing:
#   goreleaser release --snapshot --clean
version: 2
project_name: hmmtag

before:
  hooks:
    - bash .ci/release-files

builds:
  - main: ./cmd/hmmtag
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post:
        # The wheel holds the binary that has just been built.
        - cmd: python3 -m pip wheel --quiet --no-deps --wheel-dir dist/wheels .
          env: ["HMMTAG_BINARY={{ .Path }}", "GOOS={{ .Os }}", "GOARCH={{ .Arch }}"]

archives:
  - wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - models/LICENSE
      - models/README.md
      - docs
      - { src: .release/THIRD_PARTY_NOTICES, strip_parent: true }
      - { src: .release/hmmtag.1.gz, dst: man, strip_parent: true }
      - { src: .release/completions/*, dst: completions, strip_parent: true }

nfpms:
  - formats: [deb]
    maintainer: The hmmtag authors
    description: Part-of-speech tagger and hidden Markov model toolkit
    license: MIT AND CC-BY-SA-4.0
    section: text
    contents:
      - { src: LICENSE, dst: /usr/share/doc/hmmtag/copyright }
      - { src: README.md, dst: /usr/share/doc/hmmtag/README.md }
      - { src: CHANGELOG.md, dst: /usr/share/doc/hmmtag/CHANGELOG.md }
      - { src: docs, dst: /usr/share/doc/hmmtag/docs, type: tree }
      - { src: models/LICENSE, dst: /usr/share/doc/hmmtag/models/LICENSE }
      - { src: models/README.md, dst: /usr/share/doc/hmmtag/models/README.md }
      - { src: .release/THIRD_PARTY_NOTICES, dst: /usr/share/doc/hmmtag/THIRD_PARTY_NOTICES }
      - { src: .release/hmmtag.1.gz, dst: /usr/share/man/man1/hmmtag.1.gz }
      - { src: .release/completions/hmmtag.bash, dst: /usr/share/bash-completion/completions/hmmtag }
      - { src: .release/completions/_hmmtag, dst: /usr/share/zsh/vendor-completions/_hmmtag }
      - { src: .release/completions/hmmtag.fish, dst: /usr/share/fish/vendor_completions.d/hmmtag.fish }

checksum:
  extra_files: &wheels
    - glob: dist/wheels/*.whl

release:
  extra_files: *wheels

changelog:
  disable: true
