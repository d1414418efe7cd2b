ARG BASE=python:3.14-slim
ARG NODE=node:26-slim

FROM ${NODE} AS pages
COPY static /static
WORKDIR /static
RUN npm ci --omit=dev && npm run build

FROM ${BASE} AS build
COPY . /source
COPY --from=pages /static/dist /source/static/dist
COPY --from=pages /static/dist-site /source/static/dist-site
ENV HATCH_BUILD_NO_HOOKS=true
RUN python3 -m venv /opt/glassnet \
 && /opt/glassnet/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM ${BASE}
RUN useradd --uid 10001 --no-create-home glassnet && install -d -o glassnet -m 700 /data
COPY --from=build /opt/glassnet /opt/glassnet
ENV PATH=/opt/glassnet/bin:$PATH GLASSNET_HOST=0.0.0.0 GLASSNET_PORT=8000 GLASSNET_DATA_DIR=/data
# The install is read-only, and the compiled code depends on the processor that runs the image.
ENV NUMBA_CACHE_DIR=/data/cache
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
  CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['GLASSNET_PORT'])); c.request('GET', '/api/v1/health'); assert c.getresponse().status == 200"]
ENTRYPOINT ["glassnet"]
CMD ["serve"]
