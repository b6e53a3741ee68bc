FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src && rm -rf /src

# Any user id can write here, so the container can run as the owner of the mounted files.
ENV HOME=/state TWIXONOMY_HOME=/state/home TWIXONOMY_CACHE=/state/cache NUMBA_CACHE_DIR=/state/numba
RUN install -d -m 1777 /state
USER 1000:1000
WORKDIR /data
ENTRYPOINT ["twixonomy"]
CMD ["--help"]
