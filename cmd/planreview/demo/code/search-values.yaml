nameOverride: search
replicaCount: 3
image:
  repository: registry.example.com/shop/search
  tag: 4.2.0
  pullPolicy: IfNotPresent
service:
  type: ClusterIP
  port: 8080
resources:
  requests:
    cpu: 250m
    memory: 512Mi
  limits:
    memory: 1Gi
readinessProbe:
  httpGet:
    path: /healthz
    port: 8080
  periodSeconds: 10
