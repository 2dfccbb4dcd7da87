FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 SUECA_DATA_DIR=/data
RUN useradd --uid 10001 --user-group --no-create-home sueca && install -d -o sueca -g sueca -m 700 /data

WORKDIR /app
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt
COPY . ./
RUN chmod -R a+rX . && python -m compileall -q .

USER sueca
EXPOSE 8000
CMD ["python", "manage.py", "serve", "--host", "0.0.0.0", "--port", "8000"]
