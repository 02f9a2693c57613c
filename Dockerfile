FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 MAGRANAX_DATA_DIR=/data
WORKDIR /src
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY magranax magranax
COPY campaign campaign
COPY battles battles
COPY rulesets rulesets
COPY templates templates
COPY static static
RUN pip install --no-cache-dir --no-deps .

# A new named volume takes its owner from this folder.
RUN useradd --uid 1000 magranax && install -d -o magranax -g magranax -m 700 /data
USER 1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=15s --start-period=2m CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["magranax", "serve", "--host", "0.0.0.0", "--port", "8000"]
