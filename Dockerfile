FROM python:3.13-slim-bookworm

# For backups. Keep its version the same as that of the postgres image in docker-compose.yml.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client-15 && rm -rf /var/lib/apt/lists/*

ENV PYTHONUNBUFFERED=1 SUECA_DATA_DIR=/data
RUN useradd --uid 10001 --user-group --no-create-home sueca && install -d -o sueca -g sueca -m 700 /data /data/backups

WORKDIR /app
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt
COPY . ./
RUN chmod -R a+rX . && python -m compileall -q .

USER sueca
EXPOSE 8000
CMD ["python", "manage.py", "serve", "--host", "0.0.0.0", "--port", "8000"]
