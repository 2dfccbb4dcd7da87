from django.contrib.admin.apps import AdminConfig


class ModerationAdminConfig(AdminConfig):
    pass
