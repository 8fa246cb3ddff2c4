# These steps have been run outside Docker, but the image has never been built. See docs/hosting.md.
FROM python:3.13-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source && rm -r /source \
    && useradd --system solitaire && install -d -o solitaire /data /var/cache/solitaire

USER solitaire
WORKDIR /data
ENV SOLITAIRE_DATABASE=/data/solitaire.db NUMBA_CACHE_DIR=/var/cache/solitaire
# Compiles the solver. On another kind of processor it is compiled again, so its folder stays writable.
RUN solitaire puzzles mini-wildflower --count 1

VOLUME /data
HEALTHCHECK --interval=30s --timeout=15s --start-period=2m CMD ["solitaire", "health"]
ENTRYPOINT ["solitaire"]
CMD ["run"]
