{% load static %}importScripts("{% static 'js/service/alerts.js' %}", "{% static 'js/service/offline.js' %}");
