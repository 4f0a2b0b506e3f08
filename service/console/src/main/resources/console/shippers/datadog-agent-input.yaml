# /etc/datadog-agent/conf.d/shop.d/conf.yaml
logs:
  - type: file
    path: /var/log/shop/*.log
    service: shop
    source: java
