FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 DATA_DIR=/data
RUN useradd --create-home --uid 1000 supplyline && install -d -o supplyline -m 700 /data
# For Japanese and emoji in map pictures.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /app

COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .

USER supplyline
VOLUME /data
EXPOSE 8000
CMD ["granian", "--interface", "wsgi", "--host", "0.0.0.0", "--port", "8000", \
     "--workers", "2", "--blocking-threads", "4", "--workers-kill-timeout", "3", \
     "supplyline.wsgi:application"]
