{% load static %}importScripts("{% static 'js/service/alerts.js' %}");
