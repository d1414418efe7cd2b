services:
  glassnet:
    build: .
    image: glassnet
    init: true
    restart: unless-stopped
    ports:
      - "8000:8000"
    volumes:
      - data:/data
    environment: # Each is taken from your shell or from a .env file, if it is set there.
      GLASSNET_PUBLIC_URL:
      GLASSNET_TEACHER_TOKEN:
      GLASSNET_ALLOWED_HOSTS:
      GLASSNET_EMBED_ORIGINS:

volumes:
  data:
