# The service, and `render`, from the two packages that `make package` leaves in .build. Copy those beside this file,
# and choose the Debian release that they were built on.
# The service needs a secret to start: docker run -e RENDER_TOKEN=… -p 8080:8080 IMAGE
FROM debian:13-slim
COPY viewraster*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/viewraster*.deb ffmpeg libpoppler-glib8 && rm -rf /tmp/*.deb /var/lib/apt/lists/*
# Jobs wait here. Name a volume for it, so that they outlast the container: -v jobs:/var/lib/viewraster
RUN install -d -m 700 -o nobody /var/lib/viewraster
ENV STATE_DIRECTORY=/var/lib/viewraster
VOLUME /var/lib/viewraster
USER nobody
EXPOSE 8080
CMD ["render-server", "--host", "0.0.0.0", "--port", "8080"]
