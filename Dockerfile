FROM python:3.12-slim AS build
# `--build-arg SEMANTIC=false` leaves out the embedding model.
ARG SEMANTIC=true
ENV HF_HOME=/opt/tftriage/model
WORKDIR /src
COPY . .
RUN python -m venv /opt/tftriage \
    && /opt/tftriage/bin/pip install --no-cache-dir --requirement requirements/base.txt .
RUN if [ "$SEMANTIC" = true ]; then \
        /opt/tftriage/bin/pip install --no-cache-dir --requirement requirements/semantic.txt \
        && /opt/tftriage/bin/python -I -c 'from bot.embedding import MiniLM; MiniLM()' \
        && chmod -R a+rX "$HF_HOME"; \
    fi

FROM python:3.12-slim
ARG SEMANTIC=true
# For repositories whose config has `source: true`.
RUN apt-get update && apt-get install -y --no-install-recommends git && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home tftriage && install -d -o tftriage /data
COPY --from=build /opt/tftriage /opt/tftriage
ENV PATH=/opt/tftriage/bin:$PATH \
    HF_HOME=/opt/tftriage/model \
    HF_HUB_OFFLINE=1 \
    TFTRIAGE_SEMANTIC=$SEMANTIC \
    DATABASE_URL=sqlite:////data/tftriage.db \
    HOST=0.0.0.0 \
    PORT=8000
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=15s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["tftriage"]
CMD ["serve"]
