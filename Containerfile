# This image runs grader on macOS and Windows, under a container's default restrictions. docs/containers.md explains it.
FROM docker.io/library/debian:13 AS build
COPY . /src
RUN test -n "$(find /src/problems -type l)" || { \
        echo "This clone has text files in place of its symbolic links. On Windows, clone it inside WSL." >&2; exit 1; }
RUN /src/run package

FROM docker.io/library/debian:13
# To add languages, pass the packages that "grader doctor" names, as in --build-arg PACKAGES="pypy3 rustc".
ARG PACKAGES=
COPY --from=build /src/build/grader_*.deb /tmp/
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/grader_*.deb \
        ca-certificates catch2 default-jdk-headless git junit4 junit5 libassertj-core-java libgtest-dev make pandoc \
        python3-pytest tini valgrind $PACKAGES \
    && rm -rf /var/lib/apt/lists/* /tmp/grader_*.deb \
    && useradd --uid 1000 --create-home grader \
    && install --directory --owner grader --group grader /data

USER grader
ENV LANG=C.UTF-8
WORKDIR /data
EXPOSE 8080
# tini is process 1, which must reap orphans and pass signals on.
ENTRYPOINT ["tini", "--", "grader"]
CMD ["--help"]
