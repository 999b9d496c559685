# The service, and `render`, from the package that `make package` leaves in .build. Copy that beside this file, and
# choose the Debian release that it was built on.
FROM debian:13-slim
COPY viewraster_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/viewraster_*.deb ffmpeg libpoppler-glib8 && rm -rf /tmp/*.deb /var/lib/apt/lists/*
USER nobody
EXPOSE 8080
CMD ["render-server", "--host", "0.0.0.0", "--port", "8080"]
